package dev.fermata.checks.messages;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnitAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.fermata.error.ExcludedException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.Localizable;
import dev.fermata.error.MalformedJsonException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.TooLargeException;
import dev.fermata.error.UnavailableException;
import dev.fermata.testsupport.Repository;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The errors that people read must be translatable. Their constructors that take a String are for users' code. */
class ErrorsHaveCodesTest {
    private static final List<Class<?>> READ_BY_PEOPLE = List.of(
            ExcludedException.class,
            InvalidInputException.class,
            KeyConflictException.class,
            MalformedJsonException.class,
            NotAllowedException.class,
            NotFoundException.class,
            TooLargeException.class,
            UnavailableException.class);

    @ParameterizedTest
    @ValueSource(strings = {"engine", "persistence", "server"})
    void noErrorForPeopleIsMadeFromAString(String module) {
        JavaClasses classes = new ClassFileImporter().importPath(Repository.ROOT.resolve(module + "/target/classes"));

        assertThat(classes).isNotEmpty();
        assertThat(errorsFromStrings(classes)).isEmpty();
    }

    @Test
    void aCallAndAConstructorReferenceAreBothFound() {
        assertThat(errorsFromStrings(new ClassFileImporter().importClasses(Offender.class)))
                .hasSize(2);
    }

    private static List<String> errorsFromStrings(JavaClasses classes) {
        return classes.stream()
                .filter(type -> !type.getPackageName().equals(Localizable.class.getPackageName()))
                .flatMap(type -> Stream.<JavaCodeUnitAccess<?>>concat(
                        type.getConstructorCallsFromSelf().stream(), type.getConstructorReferencesFromSelf().stream()))
                .filter(call -> READ_BY_PEOPLE.stream().anyMatch(call.getTargetOwner()::isAssignableTo))
                .filter(call -> takes(call, String.class) && !takes(call, Localizable.class))
                .map(JavaCodeUnitAccess::getDescription)
                .toList();
    }

    private static boolean takes(JavaCodeUnitAccess<?> call, Class<?> parameter) {
        return call.getTarget().getRawParameterTypes().stream().anyMatch(type -> type.isEquivalentTo(parameter));
    }

    static final class Offender {
        final Function<String, RuntimeException> reference = TooLargeException::new;
        final RuntimeException plain = new InvalidInputException("No.");
        final RuntimeException coded = new InvalidInputException(Localizable.EMPTY);
        final RuntimeException forProgrammers = new IllegalStateException("No.");
    }
}
