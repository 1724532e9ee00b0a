"""What the person has been told, and what they believe."""

from arguendo.mentalmodel.mind import Fact, Grasp, MentalModel

__all__ = ["Fact", "Grasp", "MentalModel"]
