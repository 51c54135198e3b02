package dev.fermata.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.cli.internal.config.Config;
import dev.fermata.cli.internal.terminal.ExitCode;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.testsupport.Releases;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Scripts and files that were written for a release still work. A variable's name follows from its key. */
class CompatibilityTest {
    private final List<String> names = new ArrayList<>();

    @Test
    void noCommandFlagExitCodeOrKeyIsGone() throws IOException {
        addCommand(new CommandLine(new FermataCommand(null)).getCommandSpec());
        Stream.of(ExitCode.values())
                .forEach(exitCode -> names.add("exit " + exitCode.code() + " " + EnumNames.of(exitCode)));
        addKeys("", Config.class);

        assertThat(Releases.namesLost(names)).isEmpty();
    }

    private void addCommand(CommandSpec command) {
        String name = "command " + command.qualifiedName();
        names.add(name);
        command.optionsMap().keySet().forEach(flag -> names.add(name + " " + flag));
        command.subcommands().values().forEach(inner -> addCommand(inner.getCommandSpec()));
    }

    private void addKeys(String prefix, Class<?> section) {
        for (RecordComponent key : section.getRecordComponents()) {
            String path = prefix + key.getName();
            Class<?> type = key.getGenericType() instanceof ParameterizedType list
                    ? (Class<?>) list.getActualTypeArguments()[0]
                    : key.getType();
            names.add("key " + path);
            if (type.isRecord()) {
                addKeys(path + ".", type);
            } else if (type.isEnum()) {
                Stream.of(type.getEnumConstants())
                        .forEach(value -> names.add("key " + path + ": " + EnumNames.of((Enum<?>) value)));
            }
        }
    }
}
