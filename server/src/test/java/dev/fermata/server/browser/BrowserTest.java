package dev.fermata.server.browser;

import dev.fermata.Tenant;
import dev.fermata.identity.Actor;
import dev.fermata.server.fixture.TestServer;
import dev.fermata.testsupport.TestDatabase;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives each test a tab and an empty tenant, on one server that all browser tests share. */
@ExtendWith(BrowserTest.SharedServer.class)
abstract class BrowserTest {
    static TestServer server;

    static final class SharedServer implements BeforeAllCallback {
        @Override
        public void beforeAll(ExtensionContext context) {
            Chromium.get();
            server = context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(
                            SharedServer.class,
                            key -> {
                                TestDatabase database = TestDatabase.migrated();
                                return new TestServer(database, database.jdbcUrl());
                            },
                            TestServer.class);
        }
    }

    final Tenant tenant =
            server.fermata().tenant("t-" + UUID.randomUUID().toString().substring(0, 8));
    final Tab tab = new Tab();

    @AfterEach
    void closeTab() {
        tab.close();
    }

    /** Goes to a page as this person. */
    Tab signIn(Actor actor, String path) {
        tab.signIn(server.anonymous().server(), server.issueToken(tenant.name(), actor));
        return open(path);
    }

    Tab open(String path) {
        return tab.open(server.anonymous().server().resolve(path));
    }
}
