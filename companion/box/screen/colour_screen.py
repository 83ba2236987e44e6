from companion.box.colour_screen import ColourScreen as ColourScreen
