"""The colours of every picture."""

Colour = tuple[int, int, int] | tuple[int, int, int, int]

# Sides are Okabe and Ito's blue and orange, which stay apart under every common colour blindness and in grey.
TEAM_COLOURS: tuple[Colour, Colour] = (86, 180, 233), (230, 130, 0)
NIGHT, PANEL, GRASS, STRIPE = (16, 21, 27), (27, 34, 43), (33, 92, 60), (38, 101, 67)
CHALK, WHITE, GREY, INK, YELLOW = (214, 230, 218), (255, 255, 255), (150, 162, 174), (10, 14, 20), (240, 228, 66)
STONE, ALARM, SHADOW = (112, 120, 130), (150, 30, 30), (0, 0, 0, 70)
OPEN, CLOSED = (170, 255, 170), (215, 50, 60)  # lanes: light and dark, for those who cannot tell green from red


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], round(255 * opacity)
