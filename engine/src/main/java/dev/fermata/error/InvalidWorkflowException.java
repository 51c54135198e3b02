package dev.fermata.error;

import java.util.List;

/** A workflow cannot be defined or registered. Carries every problem that was found, not only the first. */
public final class InvalidWorkflowException extends FermataException {
    private static final long serialVersionUID = 1L;

    private final String[] problems;

    public InvalidWorkflowException(List<String> problems) {
        super(String.join("\n", problems));
        this.problems = problems.toArray(String[]::new);
    }

    /** One line for each problem, naming the workflow, its version and the node. */
    public List<String> problems() {
        return List.of(problems);
    }
}
