package dev.fermata.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.internal.json.TypeCheck;
import dev.fermata.workflow.Workflow;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What a type shows is said before any value has been put into it. */
class UnreadableTypeTest {
    @SuppressWarnings("ClassCanBeStatic") // That is its fault.
    class Inner {
        public int count;
    }

    sealed interface Clashing {
        interface A {
            record Same() implements Clashing {}
        }

        interface B {
            record Same() implements Clashing {}
        }
    }

    record Upload(InputStream content) {}

    record NotData(Supplier<String> lazy, List<Upload> uploads, Inner inner, Clashing clashing) {}

    @Test
    void defineRefusesWhatNoModuleCouldRead() {
        assertThatThrownBy(() -> Workflow.define(
                        "w", 1, NotData.class, flow -> flow.step("s", it -> it).end("done")))
                .isInstanceOf(InvalidWorkflowException.class)
                .hasMessageContainingAll(
                        "w v1: NotData could not be read back. The field \"lazy\" has the type Supplier, which is not data",
                        "\"uploads[].content\"",
                        "\"inner\" has the type Inner, which is an inner class",
                        "@JsonTypeName");
    }

    static final class Receipt {
        private final long cents;

        Receipt(int euros, int rest) {
            cents = euros * 100L + rest;
        }

        public long getCents() {
            return cents;
        }
    }

    record Key(int a, int b) {}

    record NeedsModules(Optional<Receipt> receipt, Map<Key, String> byKey, Clock clock, ImmutableList<String> list) {}

    @Test
    void theRestIsLeftForTheEnginesStart() {
        List<TypeCheck.Problem> problems = TypeCheck.of(NeedsModules.class);

        assertThat(problems).noneMatch(TypeCheck.Problem::certain);
        assertThat(problems)
                .extracting(TypeCheck.Problem::message)
                .allMatch(message -> message.endsWith("FermataBuilder.jacksonModules."))
                .satisfiesExactly(
                        message -> assertThat(message).contains("\"receipt\"", "has no constructor"),
                        message -> assertThat(message).contains("\"byKey{key}\"", "cannot be a key"),
                        message -> assertThat(message).contains("\"clock\""),
                        message -> assertThat(message).contains("\"list\"", "ImmutableList"));
    }
}
