package dev.fermata.server.internal.http;

import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;

/** Host names and addresses. Nothing is looked up. */
public final class Hosts {
    private Hosts() {}

    public static String checked(String host) {
        if (!InetAddresses.isInetAddress(host) && !InternetDomainName.isValid(host)) {
            throw new InvalidInputException(
                    "host must be a name or an address such as \"127.0.0.1\", but is " + Text.quote(host) + ".");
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
