"""The words of a list that are in no rulebook."""


def _each(**kinds: str) -> dict[str, str]:
    return {word.replace("_", ""): kind for kind, words in kinds.items() for word in words.split()}


KEYWORDS = _each(
    squad="squad squads sqd sq section",
    command="command cmd hq headquarters platoon_hq platoon_command command_team command_group",
    platoon="platoon plt pltn",
    fireteam="fireteam fireteams ft team teams",
    total="total totals sum subtotal grand_total",
    spare="spare spares reload reloads backup_ammo in_reserve",
    magazine="mag mags magazine magazines clip clips belt belts",
    unarmed="unarmed no_weapon no_weapons no_gun no_guns",
    empty="empty_mount empty empty_mounts",
    has="with w has have having gets get takes take taking carry carries carrying armed wielding "
    "wearing wears wear using uses use toting packing holding equipped given running got",
    added="plus also extra additional second 2nd add added adds sidearm backup as_well",
    both="and n leading leads",
    among="incl including includes include inc_a of_which of_whom one_of_them one_is one_being",
    led="led_by lead_by",
    each="each ea apiece both per_model per_primate a_piece",
    all="all everyone everybody whole_squad entire_squad all_round all_around across_the_board",
    rest="rest others remaining remainder everyone_else other",
    without="no without instead_of in_place_of replacing replaces rather_than not minus drops",
    instead="swapped_for swapped_to swap_to swap_for replaced_by replaced_with upgraded_to "
    "traded_for swapped_out_for",
    called="named called aka",
    same="same same_as identical identical_to ditto copy_of as_above same_again",
    filler="a an the of them is are as his her their its it he she they in on at just only then "
    "round rounds ammo ammunition bullets load loads loaded loaded_with firing fitted "
    "mounted mount mounts issued issue default defaults stock standard std basic plain regular "
    "normal vanilla naked bare barebones as_is no_upgrades no_upgrade no_extras nothing usual "
    "weapon weapons gun guns gear kit equipment wargear loadout upgrade upgrades talent talents "
    "skill skills accessory accessories vehicle vehicles transport ride riding model models "
    "primate primates species role rank member members more swap swaps swapped trades trading "
    "instead attached keeps keep free first 1st primary secondary main worn",
    hedge="maybe might should could would if or later next unsure thinking considering tempted "
    "probably against vs versus lost killed died dropped was were used last",
    chat="i im ive id ill my me we our you your u this that these those there here what how why "
    "who when so but to for from about because cos since be been will can cant dont do does did "
    "want need think like know any anyone thoughts thanks thx cheers hi hey hello yo ok okay lol "
    "lmao haha imo tbh btw pls please edit go goes going really very too up out into him list "
    "today yesterday pm faction detachment player date event author",
)

NUMBERS = {
    word: number
    for number, words in enumerate(
        ("one/single/lone", "two/pair/couple/dual/twin", "three/trio", "four", "five", "six",
         "seven", "eight", "nine", "ten", "eleven", "twelve/dozen"),
        1,
    )
    for word in words.split("/")
}  # fmt: skip

NICKNAMES = _each(
    sergeant="sarge sgt serg sergt sarg sargent seargent nco leader squad_leader squad_lead sl "
    "boss",
    co="commander commanding_officer platoon_leader platoon_commander cmdr",
    xo="exec executive_officer 2ic second_in_command",
    specialist="spec specs",
    trooper="troop grunt private pvt soldier rifleman riflemen gunner guy dude mook bodies "
    "goon lad boy boyz regulars infantry",
    baboon="boon bab babs",
    orangutan="tan utan",
    machinegun="mg lmg hmg gpmg",
    submachinegun="subgun uzi",
    shotgun="shotty shottie shotties shottys boomstick",
    flamethrower="flamer",
    pistol="handgun",
    handgrenade="grenade",
    rockettube="rpg bazooka rocket_launcher",
    antipersonnelcannon="ap_cannon",
    highexplosive="explosive hex",
    hollowpoint="hollow dumdum",
    incendiary="incen incend fire",
    stungrenade="flashbang",
    bulletproofvest="kevlar flak_vest bp_vest bpv flak_jacket",
    helmet="lid hat",
    backpackammosupply="ammo_backpack ammo_pack ammo_bag",
    helicoptergunship="chopper helo copter",
    artillery="arty",
    buggy="buggies",
)
"""Each stands for a name, and counts only in a rulebook that has that name."""

SHORT_WORDS = _each(
    grenade="nade gren",
    grenades="nades grens",
    heavy="hvy",
    power="pwr powered",
    assault="asslt aslt",
    launcher="lnchr lchr",
)
"""These stand for one word of a longer name."""

RANKS = frozenset(_each(co="captain capt cpt lieutenant lt major maj colonel col general gen"))
"""Part of a name if one follows, and otherwise the CO."""

ABBREVIATED = {
    *SHORT_WORDS,
    "capt",
    "cpt",
    "lt",
    "maj",
    "col",
    "gen",
    "cpl",
    "dr",
    "mr",
    "mrs",
    "st",
}
"""A dot after one of these ends no sentence."""

TOO_COMMON = frozenset(
    {"heavy", "light", "high", "full", "body", "hand", "power", "point", "metal", "supply", "scrap"}
)
"""These name nothing by themselves."""
