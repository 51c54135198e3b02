package dev.fermata.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {
    @TempDir
    static Path directory;

    private static Shell shell;

    @BeforeAll
    static void buildJar() throws IOException {
        shell = Shell.in(directory).withShopJar();
    }

    @Test
    void withoutSettingsItListensOnLoopbackAndEmbedsItsDatabase() throws IOException {
        Shell.Ended check =
                shell.configured("# nothing\n").run("check", "--json").expect(0);

        assertThat(check.text("/listensOn")).isEqualTo("127.0.0.1:8080");
        assertThat(check.text("/database"))
                .endsWith(directory.resolve("fermata-data").toString());
        assertThat(directory.resolve("fermata-data")).doesNotExist();
    }

    @Test
    void theManualsExamplesAreValid() throws IOException {
        Files.copy(
                directory.resolve("shop.jar"),
                Files.createDirectories(directory.resolve("workflows")).resolve("shop.jar"));
        String manual = Files.readString(Path.of("../docs/reference/command-line.md"));
        Shell secrets = shell;
        for (Matcher name = Pattern.compile("\\$\\{(\\w+)}").matcher(manual); name.find(); ) {
            secrets = secrets.with(name.group(1), "whsec_" + "c2VjcmV0".repeat(4));
        }
        List<String> examples = Pattern.compile("(?s)```yaml\\R(.*?)```")
                .matcher(manual)
                .results()
                .map(block -> block.group(1))
                .toList();

        assertThat(examples).isNotEmpty();
        // Checking connects to nothing.
        secrets.configured(String.join("\n", examples)).run("check").expect(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            http:\\n  prot: 80                 | line 2, http: The key "prot" is not known. Did you mean "port"?
            databse: {}                        | line 1: The key "databse" is not known. Did you mean "database"?
            http: {port: 1, Port: 2}           | The key "port" is given twice.
            http: {port: eighty}               | http.port: "eighty" is not a whole number
            http: {port: 70000}                | port must be between 0 and 65535
            http:\\n\\tport: 80                | line 2, column 1: this is not valid YAML. Indent with spaces
            http: {capacity: {longPolls: 0}}   | longPolls must be between 2 and
            http: {shutdownDelay: -1s}         | shutdownDelay must be positive
            http: {secret: short}              | secret must have at least 32 characters
            oidc: {issuer: 'http://login.invalid', audience: a} | issuer must be an https address
            oidc: {issuer: 'https://login.invalid', clientId: a} | needs "http.publicUrl"
            database:\\n  url:                 | line 2, database.url: It has no value.
            \\n                                | is empty.
            http:\\n  host:\u00A0a\\n  port: 80   | no-break space
            oidc: {issuer: 'https://login.invalid', clientId: a, audience: b} | needs a userClaim
            people: {id: mia, groups: board}\\ncompleteGroups: {name: baord} | Did you mean "board"?
            people: {id: mia, groups: board}\\ncompleteGroups: {name: board, tenant: acme} | Nobody under "people"
            engine: {retention: 3M}            | minutes or months
            people: [{id: mia}, {id: mia}]     | "mia" is listed twice.
            database:                          | line 1, database: It has no value.
            oidc:\\nhttp: {port: 1}            | oidc: It has no value.
            mail: ~                            | mail: It has no value.
            webhooks:\\n  name: a\\n  url: http://127.0.0.1:1\\n  secret: s\\n  events: | webhooks[0].events: It has no value.
            http: {secret: 0123456789abcdef0123456789abcdef}\\nmail: {host: smtp.invalid, from: a@example.test} | "http.publicUrl"
            http: 80                           | http: It must consist of keys
            engine: {lease: 30}                | engine.lease: "30" is not a duration
            engine: {retention: 5s}            | engine: retention
            engine: {workers: -1}              | engine: workers must be between 0 and 10000
            sweep:\\n  cron: */5 * * * *       | such as a cron expression, in quotes
            sweep: {cron: '@hourly'}           | "cron" and "zone" go together
            sweep: {cron: '@hourly', zone: Ur} | "Ur"
            database: {url: '${DB}'}           | database.url: The variable DB is not set.
            database: {url: 'mysql://db'}      | The JDBC URL must look like jdbc:postgresql:
            database: {url: a, directory: b}   | Give only one of them.
            jars: &all [*all]                  | an alias that contains itself
            jars: missing.jar                  | missing.jar does not exist.
            jars: fermata.yaml                 | is not a jar that can be read.
            schedules: [{name: a, zone: UTC}]  | schedules[0].workflow: It is required.
            jars: shop.jar\\nschedules: {name: a, workflow: refnud, every: 1h, zone: UTC} | Did you mean "refund"?
            jars: shop.jar\\nschedules: {name: a, workflow: refund, every: 1h, zone: UTC, input: {euro: 1}} | schedules[0]: The input is not valid
            mail: {host: 127.0.0.1, from: a@example.test} | needs "http.secret"
            mail: {host: 127.0.0.1, from: approvals} | mail: from must be one address
            mail: {host: 127.0.0.1, from: a@example.test, user: a} | "user" and "password" go together
            http: {host: 'my host'}            | host must be a name or an address
            http: {secret: 0123456789abcdef0123456789abcdef}\\nmail: {host: 127.0.0.1, from: a@example.test} | needs "people"
            jars: shop.jar\\nhttp: {secret: 0123456789abcdef0123456789abcdef}\\nmail: {host: 127.0.0.1, from: a@example.test} | needs "people"
            webhooks: [&a {name: a, url: 'http://127.0.0.1:1', secret: whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0}, *a] | two webhooks named "a"
            people: {id: mia, email: mia}      | The email of "mia" must be one address
            http: {}\\nwebhooks: {name: a, url: 'http://127.0.0.1:1', secret: short} | line 2, webhooks[0]: A webhook's secret must be
            bindings: [{workflow: refund}]     | Give either "sqs" or "azure".
            forwards: {name: a, sqs: {url: 'http://127.0.0.1:1/0/q', region: eu-west-1}} | "accessKeyId" and "secretAccessKey"
            forwards: {name: a, sqs: {url: 'http://127.0.0.1:1/0/q', region: eu-west-1, profile: p, webIdentity: true}} | Give one of
            forwards: {name: a, azure: {url: 'https://127.0.0.1:1/local/jobs'}} | "url" and "identity"
            forwards: {name: a, azure: {connectionString: c, queueName: q, identity: managed}} | "url" and "identity"
            mail: {host: 127.0.0.1, from: a@example.test, oauth: {clientId: a, clientSecret: b}} | Give either "tenantId"
            mail: {host: 127.0.0.1, from: a@example.test, password: p, oauth: {tenantId: t, clientId: a, clientSecret: b}} | Give either "password" or "oauth"
            mail: {host: 127.0.0.1, from: a@example.test, user: a, oauth: {tokenUrl: 'http://127.0.0.1:1', clientId: a, clientSecret: b}} | mailbox's address
            mail: {host: 127.0.0.1, from: a@example.test, messagesPerMinute: 0} | messagesPerMinute must be
            mail: {host: 127.0.0.1, from: a@example.test, connections: 101} | connections must be
            """)
    void aMistakeIsNamed(String yaml, String message) throws IOException {
        shell.configured(yaml.replace("\\n", "\n").replace("\\t", "\t"))
                .run("check")
                .expect(2, message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "*hunter2",
                "\"hunter2",
                "!hunter2",
                "&hunter2",
                "[hunter2]",
                "hunter2: x",
                "hunter2\n  poolSize: 1"
            })
    void anErrorNeverQuotesAPassword(String password) throws IOException {
        String yaml = "database:\n  url: jdbc:postgresql://127.0.0.1:1/db\n  user: app\n  password: " + password;

        assertThat(shell.configured(yaml).run("check").expect(2).err()).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http: &a {<<: *a}", "http: &a {port: 1, <<: [*a]}", "http: &a {capacity: {<<: *a}}"})
    @Timeout(value = 5, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aMappingThatMergesItselfIsRefused(String yaml) throws IOException {
        shell.configured(yaml).run("check").expect(2, "an alias that contains itself");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${A}-${A}     | a-a
            ${UNSET:-b}   | b
            $${A}         | ${A}
            ${NESTED}     | ${A}
            x${not!a}name | x${not!a}name
            """)
    void onlyAReferenceInTheFileIsSubstituted(String written, String read) throws IOException {
        Shell.Ended check = shell.configured("database: {url: 'jdbc:postgresql://127.0.0.1:1/" + written + "'}")
                .with("A", "a")
                .with("NESTED", "${A}")
                .run("check", "--json")
                .expect(0);

        assertThat(check.text("/database")).endsWith("/" + read);
    }

    @Test
    void variablesOverrideKeysAndFillInReferences() throws IOException {
        Shell.Ended check = shell.configured(
                        "http: {port: 1, host: '${HOST:-localhost}'}\ndatabase: {schema: 's_${STAGE}'}")
                .with("FERMATA_HTTP_PORT", "9000")
                .with("FERMATA_DATABASE_URL", "jdbc:postgresql://127.0.0.1:1/db?password=hunter2")
                .with("FERMATA_SERVICE_HOST", "set by Kubernetes")
                .with("STAGE", "test")
                .run("check", "--json")
                .expect(0);

        assertThat(check.text("/listensOn")).isEqualTo("localhost:9000");
        assertThat(check.text("/database")).isEqualTo("schema s_test of jdbc:postgresql://127.0.0.1:1/db");
    }

    @ParameterizedTest
    @CsvSource({"FERMATA_DATABSE_URL, FERMATA_DATABASE_URL", "FERMATA_DATABASE_POOL, FERMATA_DATABASE_"})
    void aMisspeltVariableIsNamed(String wrong, String right) throws IOException {
        shell.configured("# nothing")
                .with(wrong, "x")
                .run("check")
                .expect(2, wrong + " is not known. Did you mean \"" + right);
    }

    @Test
    void spellingAndEncodingMakeNoDifference() throws IOException {
        String clean = shell.configured("http:\n  port: 90\ndatabase:\n  schema: 'no'\n  poolSize: 8\n")
                .run("check")
                .expect(0)
                .out();
        String other = "\uFEFF---\r\nHTTP:\r\n    Port: '090'\r\ndatabase: {schema: no, pool_size: 8}";

        for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            Files.write(directory.resolve("other.yaml"), other.getBytes(charset));
            assertThat(shell.run("check", "-c", "other.yaml").expect(0).out()).isEqualTo(clean);
        }
    }

    @Test
    void anAzureQueueIsBoundByItsConnectionString() throws IOException {
        Shell.Ended check = shell.configured("""
                jars: shop.jar
                bindings:
                  - workflow: refund
                    azure:
                      connectionString: DefaultEndpointsProtocol=http;AccountName=local;AccountKey=a2V5;QueueEndpoint=http://127.0.0.1:1/local
                      queueName: refunds
                      encoding: base64
                """).run("check", "--json").expect(0);

        assertThat(check.text("/bindings/0")).isEqualTo("azure:local:refunds starts refund");
    }

    @Test
    void aJarsDirectoryWillDoForMail() throws IOException {
        shell.configured("""
                jars: shop.jar
                http: {secret: 0123456789abcdef0123456789abcdef}
                mail: {host: 127.0.0.1, from: a@example.test}
                """);
        System.setProperty("shop.hasDirectory", "true");
        try {
            assertThat(shell.run("check").expect(0).out()).contains("mail through 127.0.0.1");
        } finally {
            System.clearProperty("shop.hasDirectory");
        }
    }

    @Test
    void wrongArgumentsExitWithTwo() {
        assertThat(shell.run("show", "order-1").expect(2, "is not an id").err()).doesNotContain("Exception");
        shell.run().expect(2, "serve");
        shell.run("serv").expect(2, "Did you mean", "serve");
        shell.run("check", "--config", "absent.yaml").expect(2, "There is no file");
        shell.run("token", "create", "mia", "--expires-in", "soon").expect(2, "is not a duration");
        assertThat(shell.run("--help").expect(0).out()).contains("Exit codes:");
    }
}
