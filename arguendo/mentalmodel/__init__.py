"""A partial model of the person. It orders and shortens true statements, and never alters one."""

from arguendo.mentalmodel.choosing import Fact, worth
from arguendo.mentalmodel.mind import Belief, Detail, MentalModel, Sway

__all__ = ["Belief", "Detail", "Fact", "MentalModel", "Sway", "worth"]
