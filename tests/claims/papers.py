"""Invented papers, far from the medicine that the judge was trained on. Each string is a page."""

PAPERS = {
    "trees": (
        "Street trees and summer heat in three cities",
        [
            "Cities are warmer than the countryside around them, and planners look to trees for relief. We placed 240 "
            "sensors along residential streets in three cities and logged the air temperature through two summers. "
            "Streets with dense tree canopy were 2.4 °C cooler in the afternoon than streets without trees.\n"
            "Paved surfaces store heat during the day and release it at night [12]. Each sensor hung three metres "
            "above the pavement, inside a radiation shield.",
            "Cooling was strongest on the hottest days. Trees did not change the temperature at night. Broadleaf "
            "species cooled the air more than conifers did. In the drought of the second summer, 18% of newly planted "
            "trees died.\nWe conclude that shade is the cheapest form of cooling that a city can buy. Watering young "
            "trees should be part of every planting budget.",
        ],
    ),
    "music": (
        "Music lessons and school grades",
        [
            "Parents often hope that learning an instrument will help their children at school. We surveyed 412 pupils "
            "at one secondary school. Taking music lessons showed a small association with higher mathematics grades "
            "in this sample (r = 0.12).\nThe association weakened once family income was taken into account. Music "
            "lessons were unrelated to attendance. As the survey was observational, it cannot establish causation.",
        ],
    ),
    "remote": (
        "Working from home and staff turnover",
        [
            "A travel firm assigned 1,612 employees at random to hybrid or office work for six months. Hybrid work "
            "reduced resignations by 33% and raised job satisfaction. It had no effect on performance reviews or "
            "promotions.\nThe fall in resignations was largest among employees with long commutes. Managers, who were "
            "sceptical at first, viewed hybrid work more favourably after the trial.",
        ],
    ),
    "review": (
        "What code review finds",
        [
            "We classified 5,700 review comments from twelve open-source projects. Most comments concerned "
            "readability and maintainability, and only 14% pointed to a functional defect. Small patches were "
            "reviewed faster and more thoroughly than large ones.\nReviewers who had edited a file before gave more "
            "useful feedback. Developers told us that review also spreads knowledge of the code through the team.",
        ],
    ),
    "ports": (
        "Grain and credit in the Baltic ports",
        [
            "Toll registers show that grain exports from the Baltic ports rose steeply during the sixteenth century. "
            "Dutch ships carried most of this cargo. Merchants financed the trade with bills of exchange rather than "
            "coin.\nWar interrupted shipping in 1626, and prices in Amsterdam climbed in the years that followed. The "
            "profits went mainly to landowning nobles, while the peasants' labour duties grew heavier.",
        ],
    ),
}

# Labelled by a model, as the papers were written by one.
CLAIMS = {
    "supported": [
        "Tree-lined streets are cooler in the afternoon than bare ones [@trees].",
        "Dense canopy lowered afternoon temperatures by 2.4 °C [@trees].",
        "Broadleaf trees provide more cooling than conifers [@trees].",
        "In one school, music lessons were weakly associated with better mathematics grades [@music].",
        "@remote found that hybrid work cut resignations by a third.",
        "Hybrid work did not harm employees' chances of promotion [@remote].",
        "Code review comments are mostly about maintainability rather than defects [@review].",
        "Large patches take longer to review [@review].",
        "The Baltic grain trade was dominated by Dutch shipping [@ports].",
        "Nobles were the main beneficiaries of the grain trade [@ports].",
    ],
    "unrelated": [
        "Tree-lined streets are cooler in the afternoon than bare ones [@review].",
        "Hybrid work lowers staff turnover [@ports].",
        "Small patches are reviewed faster [@music].",
        "Sleep after learning improves the recall of new words [@trees].",
        "Coral reefs bleach when the sea warms [@remote].",
    ],
    "contradicted": [
        "Dense canopy lowered afternoon temperatures by 4.2 °C [@trees].",
        "Hybrid work reduced resignations by 53% [@remote].",
        "The survey covered 812 pupils at one secondary school [@music].",
        "Hybrid work increased resignations [@remote].",
        "Conifers cool the air more than broadleaf species [@trees].",
        "Most review comments point to functional defects [@review].",
        "Grain exports from the Baltic ports fell during the sixteenth century [@ports].",
    ],
    "weak": [
        "Music lessons always cause higher mathematics grades [@music].",
        "@music proved that music lessons raise grades in mathematics.",
        "Taking music lessons causes higher mathematics grades [@music].",
        "Music lessons are guaranteed to improve every child's grades [@music].",
    ],
}
