"""openmqi's libraries and commands, and queue managers for tests."""

from openmqi.queue_manager import Error, QueueManager
from openmqi.tree import PREFIX, load

__all__ = ["PREFIX", "Error", "QueueManager", "load"]
