package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;

import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;

/** Checks host names and addresses, without DNS lookups. */
public final class Hosts {
    private Hosts() {}

    public static String checked(String host) {
        if (!InetAddresses.isInetAddress(host) && !InternetDomainName.isValid(host)) {
            throw new InvalidInputException(text("http.host", Text.quote(host)));
        }
        return host;
    }

    /** An IPv6 address may be in brackets, as in a URL. */
    public static boolean isLoopback(String host) {
        if (InetAddresses.isUriInetAddress(host)) {
            return InetAddresses.forUriString(host).isLoopbackAddress();
        }
        return InetAddresses.isInetAddress(host)
                ? InetAddresses.forString(host).isLoopbackAddress()
                : host.equalsIgnoreCase("localhost");
    }
}
