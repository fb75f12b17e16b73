"""Everything that can be done in a campaign. The pages and the API send the same orders."""

from campaigns.orders import (
    fighting,
    marching,
    members,
    organizing,
    reporting,
    settling,
    tournament,
    tribes,
    turns,
)

AnyOrder = (
    organizing.DescribeCampaign
    | organizing.SetHouseRules
    | organizing.SetGoal
    | organizing.RenewLinks
    | organizing.Correct
    | turns.NextTurn
    | turns.TakeBackTurn
    | turns.MarkDone
    | turns.SetDeadline
    | turns.FinishCampaign
    | members.RenameMember
    | members.SetOrganizer
    | members.DropOut
    | members.Reinstate
    | tribes.Enroll
    | tribes.Approve
    | tribes.Disband
    | marching.SetMap
    | marching.GenerateMap
    | marching.PaintHexes
    | marching.PlaceTroop
    | marching.MoveTroop
    | fighting.Pair
    | fighting.PairAll
    | fighting.StartBattle
    | fighting.ShareDevice
    | fighting.FallBack
    | fighting.CallOff
    | reporting.ReportResult
    | reporting.LogMission
    | reporting.WithdrawResult
    | settling.ConfirmResult
    | settling.ReverseResult
    | tournament.Enter
    | tournament.SetRounds
    | tournament.SetClock
    | tournament.Swap
    | tournament.Score
)
