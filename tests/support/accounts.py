"""What people type into the account forms."""

PASSWORD = "late apex 1994"


def new_account(username, password=PASSWORD):
    return {"username": username, "password1": password, "password2": password}


def new_password(password=PASSWORD):
    return {"new_password1": password, "new_password2": password}
