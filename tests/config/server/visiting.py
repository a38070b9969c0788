"""What a visitor must find through any proxy: a site that knows its address, and who is asking."""

import re
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.support.accounts import new_account

DOMAIN = "pitwall.test"
SITE = f"https://{DOMAIN}"


class Visitor:
    """Keeps cookies. `connect` opens a connection to the proxy."""

    def __init__(self, connect):
        self._connect, self.cookies = connect, SimpleCookie()

    def request(self, path, data=None, **headers):
        cookie = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        headers |= {"Host": DOMAIN, "Cookie": cookie}
        if data is not None:
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.request(path).text)[1]
            cookie = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
            headers |= {"Origin": SITE, "Content-Type": "application/x-www-form-urlencoded", "Cookie": cookie}
            data = urlencode(data | {"csrfmiddlewaretoken": token})
        connection = self._connect()
        try:
            connection.request("GET" if data is None else "POST", path, data, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        finally:
            connection.close()
        for each in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(each)
        return response


def check_the_site_through(connect, site, visitors_address):
    """The first owner signs up and reads their page, and a wrong password is counted against the real address."""
    link = site.run("reset_link", "--url", SITE).stdout.strip()
    owner = Visitor(connect)
    assert owner.request(link.removeprefix(SITE), new_account("pat")).status == 302
    assert owner.cookies["sessionid"]["secure"]
    page = owner.request("/installation/")
    assert page.status == 200
    assert f'href="{SITE}/"' in page.text
    assert "also listens" not in page.text
    assert f"{SITE}/join/" in owner.request("/people/", {}).text
    assert owner.request("/static/league/css/theme.css").status == 200

    made_up = {"X-Forwarded-For": "192.0.2.66"}
    Visitor(connect).request("/login/", {"username": "pat", "password": "wrong"}, **made_up)
    script = "from axes.models import AccessAttempt; print(AccessAttempt.objects.get().ip_address)"
    assert site.run("shell", "--no-imports", "-c", script).stdout.strip() == visitors_address
