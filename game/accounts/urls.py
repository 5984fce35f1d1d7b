from allauth.account import views as allauth
from django.urls import path, re_path
from django.views.generic import RedirectView

from game.accounts.views import account, bring, email, leave, login, profile, tokens

urlpatterns = [
    path("profile", profile.own, name="profile"),
    path("players/<int:number>", profile.public, name="player"),
    path("account", account.settings_page, name="account"),
    path("account/email", email.change, name="change-email"),
    path("account/email/again", email.send_link_again, name="send-link-again"),
    path("account/confirm/<key>", email.confirm, name="confirm-email"),
    path("account/tokens", tokens.tokens_page, name="tokens"),
    path("account/tokens/revoke", tokens.revoke, name="revoke-token"),
    path("account/bot", tokens.become_bot, name="become-bot"),
    path("account/bring", bring.bring, name="bring"),
    path("account/data", account.download, name="download"),
    path("account/delete", account.delete, name="delete-account"),
    path("account/notices", account.read_notices, name="read-notices"),
    path("leave", leave.leave_device, name="leave"),
    # allauth finds its pages by these names.
    path("signup", login.sign_up, name="account_signup"),
    path("login", login.log_in, name="account_login"),
    path("logout", login.log_out, name="account_logout"),
    path("account/password", login.change_password, name="account_change_password"),
    path(
        "account/password/set",
        RedirectView.as_view(pattern_name="account_reset_password"),
        name="account_set_password",
    ),
    path("account/reset", login.ask_for_reset, name="account_reset_password"),
    path("account/reset/sent", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^account/reset/(?P<uidb36>[0-9A-Za-z]{1,12})/(?P<key>[0-9A-Za-z-]+)\Z",
        login.reset_password,
        name="account_reset_password_from_key",
    ),
]
