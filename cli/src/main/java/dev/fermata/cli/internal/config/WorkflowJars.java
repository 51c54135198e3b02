package dev.fermata.cli.internal.config;

import static java.util.stream.Collectors.joining;

import dev.fermata.FermataBuilder;
import dev.fermata.WorkflowProvider;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Users' jars, on one class loader, and the workflows that their providers name. */
public final class WorkflowJars implements AutoCloseable {
    private final URLClassLoader loader;
    private final List<WorkflowProvider> providers = new ArrayList<>();
    private final List<Workflow<?>> workflows = new ArrayList<>();

    private WorkflowJars(URLClassLoader loader) {
        this.loader = loader;
    }

    /** Loads jars, or folders of jars. */
    public static WorkflowJars load(List<Path> paths) {
        URL[] urls = paths.stream()
                .flatMap(path -> jarsAt(path).stream())
                .map(WorkflowJars::urlOf)
                .toArray(URL[]::new);
        WorkflowJars jars = new WorkflowJars(new URLClassLoader(urls, WorkflowJars.class.getClassLoader()));
        try {
            for (WorkflowProvider provider : ServiceLoader.load(WorkflowProvider.class, jars.loader)) {
                jars.providers.add(provider);
                jars.workflows.addAll(provider.workflows());
            }
        } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
            jars.close();
            throw new InvalidInputException("The workflows cannot be loaded. " + e
                    + (e.getCause() == null ? "" : ", because of " + e.getCause()));
        }
        if (urls.length > 0 && jars.providers.isEmpty()) {
            jars.close();
            throw new InvalidInputException(
                    "None of the jars names a provider in META-INF/services/" + WorkflowProvider.class.getName() + ".");
        }
        return jars;
    }

    public ClassLoader classLoader() {
        return loader;
    }

    void applyTo(FermataBuilder builder) {
        workflows.forEach(builder::register);
        providers.forEach(provider -> provider.configure(builder));
    }

    Workflow<?> newest(String name) {
        return workflows.stream()
                .filter(workflow -> workflow.name().equals(name))
                .max(Comparator.comparingInt(Workflow::version))
                .orElseThrow(() -> new InvalidInputException("No jar has the workflow " + Text.quote(name) + "."
                        + Text.didYouMean(
                                name, workflows.stream().map(Workflow::name).toList())));
    }

    @Override
    public void close() {
        try {
            loader.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(WorkflowJars.class).warn("A jar could not be closed.", e);
        }
    }

    @Override
    public String toString() {
        return workflows.isEmpty()
                ? "none but the built-in approval"
                : workflows.stream()
                        .map(workflow -> workflow.name() + " v" + workflow.version())
                        .collect(joining(", "));
    }

    private static List<Path> jarsAt(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new InvalidInputException("Cannot list the jars in " + path + ": " + Text.describe(e));
        }
    }

    /** A class loader would silently skip a missing or broken jar. */
    private static URL urlOf(Path jar) {
        try {
            new JarFile(jar.toFile()).close();
            return jar.toUri().toURL();
        } catch (IOException e) {
            throw new InvalidInputException(
                    jar + (Files.exists(jar) ? " is not a jar that can be read." : " does not exist."));
        }
    }
}
