package dev.fermata.server.browser;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The one browser of a test run: an installed Chromium that can reach this machine and no other. */
final class Chromium {
    private static final Path PROGRAM =
            Path.of(System.getenv().getOrDefault("FERMATA_TEST_CHROMIUM", "/usr/bin/chromium"));

    private static BrowserContext context;

    private Chromium() {}

    /** Skips the test if there is none, unless {@code FERMATA_TEST_CHROMIUM} says where it must be. */
    static synchronized BrowserContext get() {
        assumeTrue(
                Files.isExecutable(PROGRAM) || System.getenv("FERMATA_TEST_CHROMIUM") != null,
                "Browser tests need Chromium at " + PROGRAM + ", or wherever FERMATA_TEST_CHROMIUM says.");
        if (context == null) {
            Playwright playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
            Browser browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(PROGRAM)
                            .setArgs(List.of(
                                    "--disable-gpu",
                                    "--disable-quic",
                                    "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1")));
            context = browser.newContext(new Browser.NewContextOptions()
                    .setTimezoneId("Asia/Tokyo")
                    .setLocale("en-GB")
                    .setViewportSize(1200, 760));
        }
        return context;
    }
}
