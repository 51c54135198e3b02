package dev.fermata.internal.api;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.NotFoundException;
import dev.fermata.internal.store.VersionStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Chart;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.move.MoveRunner;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.version.Move;
import dev.fermata.version.MoveReport;
import dev.fermata.version.MoveResult;
import dev.fermata.version.WorkflowVersion;
import dev.fermata.version.Workflows;
import dev.fermata.workflow.Diagram;
import java.util.Optional;
import java.util.function.Consumer;

/** The stored versions, as one scope sees them. */
record WorkflowsApi(Scope scope) implements Workflows {
    @Override
    public Page<WorkflowVersion> list(PageRequest page) {
        return store().usage(scope.parts().heartbeat().instanceId(), scope.tenant(), page)
                .map(usage -> usage);
    }

    @Override
    public Optional<WorkflowVersion> find(String workflow, int version) {
        return store().usage(scope.parts().heartbeat().instanceId(), scope.tenant(), id(workflow, version))
                .map(usage -> usage);
    }

    @Override
    public Diagram diagram(String workflow, int version) {
        DefinitionId id = id(workflow, version);
        return Chart.of(
                id,
                store().shape(id)
                        .orElseThrow(
                                () -> new NotFoundException(text("notFound.version", Text.quote(workflow), version))));
    }

    @Override
    public MoveReport dryRun(Move move, Consumer<MoveResult> each) {
        return run(move, each, true);
    }

    @Override
    public MoveReport move(Move move, Consumer<MoveResult> each) {
        scope.requireNotJoined("move executions");
        return run(move, each, false);
    }

    private MoveReport run(Move move, Consumer<MoveResult> each, boolean dry) {
        return new MoveRunner(
                        scope.tenant(),
                        scope.parts().storage(),
                        scope.parts().registry(),
                        scope.parts().writePath(),
                        move,
                        each,
                        dry)
                .run();
    }

    private VersionStore store() {
        return scope.parts().storage().versions();
    }

    private static DefinitionId id(String workflow, int version) {
        return new DefinitionId(Checks.key("workflow", workflow), version);
    }
}
