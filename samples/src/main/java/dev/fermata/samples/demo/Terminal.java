package dev.fermata.samples.demo;

import static java.util.stream.Collectors.joining;

import dev.fermata.event.Event;
import java.io.PrintWriter;
import java.net.URI;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** What the visitor reads. Each message is written whole, so events never cut into the welcome. */
final class Terminal {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss").withZone(ZoneId.systemDefault());

    /** A key or a comment must not be able to start a line of its own or send control sequences to the terminal. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private final PrintWriter out;

    Terminal(PrintWriter out) {
        this.out = out;
    }

    void say(String message) {
        out.println(message);
        out.flush();
    }

    void welcome(URI address, List<DemoSample.Hint> hints) {
        say("""

                Fermata is running at %s
                  Inbox   %s/inbox
                  Mail    %s/mailbox
                  API     %s/openapi.json
                  Tokens  %s
                %s
                Events appear here as they happen. Ctrl-C stops the demo.
                """.formatted(
                        address,
                        address,
                        address,
                        address,
                        Arrays.stream(DemoUsers.values()).map(DemoUsers::token).collect(joining(" ")),
                        hints.stream().map(hint -> describe(hint, address)).collect(joining())));
    }

    void show(Event event) {
        String line = "%s  %-10s %-20s %-16s %s%s"
                .formatted(
                        TIME.format(event.at()),
                        event.key().orElseGet(event.executionId()::toString),
                        event.type(),
                        event.node().orElse(""),
                        event.actor().map(actor -> "by " + actor + " ").orElse(""),
                        event.data());
        say(UNPRINTABLE.matcher(line).replaceAll("?"));
    }

    private static String describe(DemoSample.Hint hint, URI address) {
        return """

                %s:
                  curl -X POST -H "Authorization: Bearer %s" %s/api/v1%s
                """.formatted(hint.invitation(), hint.caller().token(), address, hint.path());
    }
}
