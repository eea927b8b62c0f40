from ..dummies import Dummies

DUMMIES = Dummies("(?!)")
