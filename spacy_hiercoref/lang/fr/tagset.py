from ..universal import UniversalTagset
from .words import READINGS

TAGSET = UniversalTagset(READINGS, before_clitics="je tu il elle on nous vous ils elles ne me te se")
