"""A printed face that was found in a picture, and whether its name can be trusted."""

from dataclasses import dataclass

from calibration.plane import Floats

SURE_SCORE = 0.75  # our faces correlate above 0.9 even in dim light, and other things under about 0.7
SURE_MARGIN = 0.4  # a face that is not halfway to its likeliest rival scores about its own correlation here


@dataclass(frozen=True, eq=False)
class Match:
    name: str
    corners: Floats
    """In pixels."""
    score: float
    """Its correlation with the catalogue's face, up to 1."""
    margin: float
    """Its lead over the likeliest other face, as a share of the lead that a perfect picture would have."""
    drawing: str = ""
    """Which one, where the catalogue has several of this face."""

    @property
    def sure(self) -> bool:
        return self.score >= SURE_SCORE and self.margin >= SURE_MARGIN
