"""The beginnings of the API's routes, which `races` shares."""

API = "api/v1/"
LEAGUE = f"{API}leagues/<slug:league>/"
SEASON = f"{LEAGUE}seasons/<slug:season>/"
ROUND = f"{SEASON}rounds/<int:number>/"
TABLE = f"{ROUND}tables/<int:table>/"
