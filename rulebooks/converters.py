from core.ids import IdConverter
from rulebooks.starter import LATEST, resolved


class VersionConverter(IdConverter):
    regex = f"{IdConverter.regex}|{LATEST}"

    def to_python(self, value: str) -> str:
        return resolved(value)
