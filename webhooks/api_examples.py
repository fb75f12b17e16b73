from typing import Any

EXAMPLES: dict[str, dict[str, Any]] = {
    "add_webhook": {"To a program of the club's": {"url": "https://club.example/hooks/bandolier"}},
}
