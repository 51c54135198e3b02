package dev.fermata.testsupport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ChildJvmTest {
    @Test
    void terminateLetsShutdownHooksRun() {
        try (ChildJvm child = ChildJvm.start(Greeter.class, "two words")) {
            assertThat(child.awaitLine("^hello")).isEqualTo("hello two words");
            child.terminate();
            assertThat(child.output()).contains("goodbye");
        }
    }

    @Test
    void killGivesNoChanceToCleanUp() {
        try (ChildJvm child = ChildJvm.start(Greeter.class, "you")) {
            child.awaitLine("hello");
            child.kill();
            assertThat(child.output()).doesNotContain("goodbye");
        }
    }

    @Test
    void aChildThatEndsEarlyFailsTheWaitWithItsOutput() {
        try (ChildJvm child = ChildJvm.start(Greeter.class)) {
            assertThatThrownBy(() -> child.awaitLine("hello"))
                    .hasMessageContainingAll("ended without printing", "ArrayIndexOutOfBoundsException");
        }
    }

    static final class Greeter {
        public static void main(String[] args) throws IOException {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("goodbye")));
            System.out.println("hello " + args[0]);
            System.in.read();
        }
    }
}
