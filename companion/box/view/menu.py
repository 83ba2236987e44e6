from companion.box.modes.menu import Item as Item
