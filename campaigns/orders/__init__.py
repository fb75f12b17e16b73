"""Everything that can be done in a campaign. The pages and the API send the same orders."""

from campaigns.orders import fighting, marching, organizing, settling, tribes

AnyOrder = (
    organizing.DescribeCampaign
    | organizing.SetHouseRules
    | organizing.RenewLinks
    | organizing.NextTurn
    | organizing.FinishCampaign
    | organizing.Correct
    | organizing.SetOrganizer
    | organizing.DropOut
    | organizing.Reinstate
    | tribes.Enroll
    | tribes.Approve
    | tribes.Disband
    | marching.SetMap
    | marching.PaintHexes
    | marching.PlaceTroop
    | marching.MoveTroop
    | fighting.Pair
    | fighting.PairAll
    | fighting.StartBattle
    | fighting.FallBack
    | fighting.CallOff
    | settling.ReportResult
    | settling.LogMission
    | settling.ConfirmResult
    | settling.ReverseResult
)
