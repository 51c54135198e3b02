package dev.fermata.server.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import java.net.IDN;
import java.util.Optional;

/** Reads mail addresses. */
public final class Addresses {
    private static final CharMatcher PRINTABLE_ASCII = CharMatcher.inRange(' ', '~');

    private Addresses() {}

    /** Empty unless the text is one mailbox, with or without a name, that SMTP can carry in ASCII. */
    public static Optional<InternetAddress> parse(String text) {
        if (CharMatcher.javaIsoControl().matchesAnyOf(text.strip())) {
            return Optional.empty();
        }
        try {
            InternetAddress given = new InternetAddress(text.strip(), false);
            int domain = given.getAddress().lastIndexOf('@') + 1;
            String ascii = given.getAddress().substring(0, domain)
                    + IDN.toASCII(given.getAddress().substring(domain));
            InternetAddress address = new InternetAddress(ascii, given.getPersonal(), UTF_8.name());
            address.validate();
            return Optional.of(address).filter(one -> !one.isGroup() && PRINTABLE_ASCII.matchesAllOf(ascii));
        } catch (AddressException | UnsupportedEncodingException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
