from battles.elite.rules import board, dice, gear, rounds, setting_up

EliteCommand = (
    gear.Equip
    | gear.Activate
    | gear.Search
    | gear.Discard
    | gear.HandOver
    | dice.RollDice
    | dice.SettleDie
    | dice.Wound
    | dice.LoseDie
    | rounds.NextPhase
    | rounds.SetPhase
    | rounds.StartClock
    | rounds.PauseClock
    | rounds.ShortenClock
    | rounds.ResetClock
    | rounds.ForbidSearch
    | rounds.EndMission
    | setting_up.SetOptions
    | board.PaintWalls
    | board.PlaceStart
    | board.PlaceCrate
    | board.PlaceHero
    | board.MoveHero
    | board.PushCrate
)
