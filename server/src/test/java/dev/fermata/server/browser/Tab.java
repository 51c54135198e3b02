package dev.fermata.server.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.FormData;
import com.microsoft.playwright.options.RequestOptions;
import dev.fermata.server.fixture.Client;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A browser tab in Tokyo's zone, used as a person would. With {@code -Dscreenshots=folder} it keeps pictures of the
 * pages.
 */
public final class Tab implements AutoCloseable {
    /** Put this into whatever a user supplies. Wherever it becomes an element, the test fails. */
    public static final String MARKUP = "\"'></textarea><x-planted>&amp;";

    private static final String SCREENSHOTS = System.getProperty("screenshots");
    private static final double PATIENCE = Client.AWAIT_TIMEOUT.toMillis();

    private final BrowserContext context = Chromium.get();
    private final Page page = context.newPage();
    private final List<String> faults = new ArrayList<>();

    public Tab() {
        page.setDefaultTimeout(PATIENCE);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
    }

    public Tab open(URI address) {
        page.navigate(address.toString());
        return this;
    }

    /** Posts the sign-in form without loading its page, which saves two page loads. */
    public Tab signIn(URI server, String token) {
        context.request()
                .post(
                        server + "/sign-in",
                        RequestOptions.create()
                                .setForm(FormData.create().set("token", token))
                                .setMaxRedirects(0));
        return this;
    }

    /** Presses the button, link or fold that has exactly this text. */
    public Tab click(String text) {
        page.locator("button, a, summary")
                .and(page.getByText(text, new Page.GetByTextOptions().setExact(true)))
                .first()
                .click();
        page.waitForLoadState();
        return this;
    }

    public Tab fill(String label, String text) {
        field(label).fill(text);
        return this;
    }

    public Tab choose(String label, String option) {
        field(label).selectOption(option);
        return this;
    }

    public Locator field(String label) {
        return page.getByLabel(label)
                .filter(new Locator.FilterOptions().setVisible(true))
                .first();
    }

    public Locator find(String selector) {
        return page.locator(selector);
    }

    /** Waits until the page shows each text, and checks that it has taken no user's text for markup. */
    public Tab shows(String... texts) {
        for (String text : texts) {
            PlaywrightAssertions.assertThat(page.locator("body"))
                    .containsText(
                            text,
                            new LocatorAssertions.ContainsTextOptions()
                                    .setUseInnerText(true)
                                    .setTimeout(PATIENCE));
        }
        assertThat(page.locator("x-planted").count())
                .as("elements made from users' text")
                .isZero();
        return this;
    }

    public Tab picture(String name) {
        if (SCREENSHOTS != null) {
            shoot(name + "-phone", 390, ColorScheme.DARK);
            shoot(name, 1200, ColorScheme.LIGHT);
        }
        return this;
    }

    /** Fails if a script threw, or the content security policy blocked something. */
    @Override
    public void close() {
        page.close();
        context.clearCookies();
        assertThat(faults).isEmpty();
    }

    private void shoot(String name, int width, ColorScheme scheme) {
        page.setViewportSize(width, 760);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
        page.screenshot(new Page.ScreenshotOptions().setFullPage(true).setPath(Path.of(SCREENSHOTS, name + ".png")));
    }
}
