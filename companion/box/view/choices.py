from companion.box.modes.in_a_game import MENU_STOP as MENU_STOP
