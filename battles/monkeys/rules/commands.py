from battles.monkeys.rules.actions import MarkEmpty, MoveSquad, Reload, ReloadSquad
from battles.monkeys.rules.conditions import SetCondition
from battles.monkeys.rules.firing import Attack, RecordAttack, SetCloud, Smoke
from battles.monkeys.rules.turns import EndBattle, EndTurn, StartTurn

MonkeysCommand = (
    StartTurn
    | EndTurn
    | MoveSquad
    | Attack
    | RecordAttack
    | Smoke
    | SetCloud
    | MarkEmpty
    | Reload
    | ReloadSquad
    | SetCondition
    | EndBattle
)
