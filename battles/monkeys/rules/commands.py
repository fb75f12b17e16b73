from battles.monkeys.rules import (
    aftermath,
    by_hand,
    escape,
    firing,
    morale,
    movement,
    reloading,
    scenario,
    setting_up,
    smoke,
    talents,
    terrain,
    transport,
    turns,
)

MonkeysCommand = (
    setting_up.SetTable
    | setting_up.Ready
    | terrain.Paint
    | terrain.ScatterTerrain
    | turns.StartTurn
    | turns.EndTurn
    | movement.MoveSquad
    | movement.Place
    | transport.Embark
    | transport.Disembark
    | escape.Escape
    | firing.Attack
    | firing.RecordAttack
    | firing.Smoke
    | reloading.MarkEmpty
    | reloading.Reload
    | reloading.ReloadSquad
    | morale.MoraleTest
    | talents.SpecialOrder
    | smoke.AddCloud
    | smoke.SetCloud
    | smoke.LiftCloud
    | by_hand.SetCondition
    | by_hand.SetLoad
    | by_hand.SetTracer
    | by_hand.SetActions
    | scenario.HoldPoint
    | scenario.PlacePoint
    | scenario.EndBattle
    | scenario.Concede
    | aftermath.RollInjuries
    | aftermath.SetInjuries
)
