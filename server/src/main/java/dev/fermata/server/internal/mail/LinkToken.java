package dev.fermata.server.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.fermata.server.internal.web.page.Sealer;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Suspension;
import jakarta.mail.internet.InternetAddress;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/**
 * The sealed content of a mail's link, which gives one person access to one suspension. Nothing is stored, so whether
 * it is still valid is checked each time that it is used.
 *
 * @param mailbox a digest of the address that it was sent to
 */
public record LinkToken(String tenant, String user, UUID suspension, String mailbox) {
    public static final String PATH = "/link/";

    private static final String PURPOSE = "mail-link";

    /** How long a link outlives the deadline, which may be moved. People also use it to look at their own decision. */
    private static final Duration GRACE = Duration.ofDays(30);

    public static String pathFor(Sealer sealer, String tenant, String user, Suspension suspension, String address) {
        LinkToken linkToken = new LinkToken(tenant, user, suspension.id(), digest(address));
        return PATH + sealer.seal(PURPOSE, linkToken, suspension.expiresAt().plus(GRACE));
    }

    public static Optional<LinkToken> open(Sealer sealer, String sealed) {
        return sealer.open(PURPOSE, sealed, LinkToken.class);
    }

    public boolean wasSentTo(String address) {
        return mailbox.equals(digest(address));
    }

    private static String digest(String address) {
        String mailbox =
                Addresses.parse(address).map(InternetAddress::getAddress).orElse(address);
        return Hashing.sha256()
                .hashString(mailbox.toLowerCase(Locale.ROOT), UTF_8)
                .toString()
                .substring(0, 16);
    }

    /**
     * Whether a link may replace signing in. Not if groups are excluded: only a sign-in token may reveal a membership.
     */
    public static boolean sufficesFor(Suspension suspension) {
        ApprovalRules rules = suspension.voting().orElseThrow().rules();
        return !rules.requiresSignIn()
                && rules.excluded().map(people -> people.groups().isEmpty()).orElse(true);
    }
}
