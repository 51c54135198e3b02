package dev.fermata.server;

import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;

/** Host names and addresses in settings. Nothing is looked up. */
final class Hosts {
    private Hosts() {}

    static String checked(String host) {
        if (!InetAddresses.isInetAddress(host) && !InternetDomainName.isValid(host)) {
            throw new InvalidInputException(
                    "host must be a name or an address such as \"127.0.0.1\", but is " + Text.quote(host) + ".");
        }
        return host;
    }

    static boolean isLoopback(String host) {
        return InetAddresses.isInetAddress(host)
                ? InetAddresses.forString(host).isLoopbackAddress()
                : host.equalsIgnoreCase("localhost");
    }
}
