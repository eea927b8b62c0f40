from ..universal import UniversalTagset
from .words import READINGS

TAGSET = UniversalTagset(READINGS)
