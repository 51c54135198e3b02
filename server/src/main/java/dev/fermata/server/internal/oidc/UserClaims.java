package dev.fermata.server.internal.oidc;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.util.List;

/**
 * The claims with a user's id. A person is named by one claim however they come in, so that they have one id. A machine's
 * id begins with the name of its claim, so that no claim's value can pass for another's.
 */
public record UserClaims(String forPeople, List<String> forMachines) {
    public static final String REQUIRED = "With both an audience and a client, OpenID Connect needs a userClaim that is"
            + " the same in access tokens and ID tokens, or one person would have two ids. With Entra use \"oid\", and"
            + " with Okta a claim that you add to both. Name \"sub\" only if your provider keeps it the same.";

    static final UserClaims SUBJECT = new UserClaims("sub", List.of());

    String idOf(Login login) {
        if (login.token().hasValue(forPeople)) {
            return person(login.token());
        } else if (login.userInfo().claims().hasValue(forPeople)) {
            return person(login.userInfo().claims());
        } else if (login.userInfo().failed()) {
            throw Discovery.unavailable();
        } else if (forMachines.isEmpty() || login.showsAPerson()) {
            throw new InvalidInputException(
                    "Neither the token nor the user-info endpoint gives the claim " + Text.quote(forPeople) + ".");
        }
        return forMachines.stream()
                .filter(login.token()::hasValue)
                .findFirst()
                .map(claim -> claim + ":" + login.token().text(claim))
                .orElseThrow(() -> new InvalidInputException("The token has none of the user claims."));
    }

    private String person(Claims claims) {
        String id = claims.text(forPeople);
        if (forPeople.equals("email") && claims.is("email_verified", "false")) {
            throw new InvalidInputException("The provider has not verified the mail address.");
        } else if (forMachines.stream().anyMatch(claim -> id.startsWith(claim + ":"))) {
            throw new InvalidInputException("The claim " + Text.quote(forPeople) + " has the form of a machine's id.");
        }
        return id;
    }
}
