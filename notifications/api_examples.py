from typing import Any

EXAMPLES: dict[str, dict[str, Any]] = {"set_reminders": {"Stop all mail": {"on": False}}}
