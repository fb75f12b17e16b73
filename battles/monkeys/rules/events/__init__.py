"""What has happened, and how each happening changes the state. No rule is judged here."""

from battles.monkeys.rules.events import field, fighting, flow, harm

MonkeysEvent = field.FieldEvent | fighting.FightingEvent | flow.FlowEvent | harm.HarmEvent
