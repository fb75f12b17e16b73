"""A user's own API tokens, for the page and the API alike."""

from datetime import datetime

from msgspec import UNSET, Struct, UnsetType, to_builtins

from accounts.models import Token, User
from core.errors import NotFound
from core.ids import new_id
from core.shapes import OptionalName, Shape


class NewToken(Shape):
    name: OptionalName = ""
    read_only: bool = False


class TokenChange(Shape):
    name: OptionalName | UnsetType = UNSET
    read_only: bool | UnsetType = UNSET


class OwnToken(Struct):
    id: str
    name: str
    read_only: bool
    created: datetime

    @classmethod
    def of(cls, row: Token) -> "OwnToken":
        return cls(row.id, row.name, row.read_only, row.created)


class IssuedToken(Struct):
    id: str
    token: str


def issue(user: User, new: NewToken) -> IssuedToken:
    id = new_id()
    return IssuedToken(id, Token.issue(user, id=id, name=new.name, read_only=new.read_only))


def owned(user: User, id: str) -> Token:
    if token := user.tokens.filter(pk=id).first():
        return token
    raise NotFound("You have no such token.")


def change(user: User, id: str, changes: TokenChange) -> Token:
    user.tokens.filter(pk=id).update(**to_builtins(changes))
    return owned(user, id)
