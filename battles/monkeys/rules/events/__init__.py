"""What has happened, and how each happening changes the state. No rule is judged here."""

from battles.monkeys.rules.events import field, fighting, flow, harm

MonkeysEvent = (
    field.TableSet
    | field.Painted
    | field.Placed
    | field.Moved
    | field.Boarded
    | field.PointChanged
    | field.LeadChanged
    | field.BattleEnded
    | fighting.Attacked
    | fighting.TracersFired
    | fighting.AmmoRolled
    | fighting.Emptied
    | fighting.Reloaded
    | fighting.SmokeMade
    | fighting.SmokeChanged
    | fighting.SmokeLifted
    | fighting.WeaponSet
    | fighting.TracersSet
    | flow.Deployed
    | flow.TurnStarted
    | flow.TurnEnded
    | flow.RoundStarted
    | flow.Acted
    | flow.ActionsGranted
    | harm.ConditionChanged
    | harm.MoraleDue
    | harm.MoraleTested
    | harm.Injured
)
