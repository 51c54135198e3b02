package dev.fermata.server.internal.oidc;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Text;
import java.util.List;

/**
 * The claims with a user's id. A person is identified by the same claim in the browser and in the API, so that they
 * have one id. A machine's id is prefixed with the name of its claim, so that values of different claims cannot
 * collide.
 */
public record UserClaims(String forPeople, List<String> forMachines) {
    public static final Localizable REQUIRED = text("oidc.userClaimRequired");

    static final UserClaims SUBJECT = new UserClaims("sub", List.of());

    String idOf(Login login) {
        if (login.token().hasValue(forPeople)) {
            return person(login.token());
        } else if (login.userInfo().claims().hasValue(forPeople)) {
            return person(login.userInfo().claims());
        } else if (login.userInfo().failed()) {
            throw Discovery.unavailable();
        } else if (forMachines.isEmpty() || login.isPerson()) {
            throw new InvalidInputException(text("oidc.claim.missing", Text.quote(forPeople)));
        }
        return forMachines.stream()
                .filter(login.token()::hasValue)
                .findFirst()
                .map(claim -> claim + ":" + login.token().text(claim))
                .orElseThrow(() -> new InvalidInputException(text("oidc.claim.noUser")));
    }

    private String person(Claims claims) {
        String id = claims.text(forPeople);
        if (forPeople.equals("email") && claims.is("email_verified", "false")) {
            throw new InvalidInputException(text("oidc.claim.unverifiedMail"));
        } else if (forMachines.stream().anyMatch(claim -> id.startsWith(claim + ":"))) {
            throw new InvalidInputException(text("oidc.claim.likeMachineId", Text.quote(forPeople)));
        }
        return id;
    }
}
