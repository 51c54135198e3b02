package dev.fermata.internal.event.export;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.networknt.schema.format.Format;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotFoundException;
import dev.fermata.evidence.Evidence;
import dev.fermata.internal.api.view.ExecutionView;
import dev.fermata.internal.api.view.SuspensionView;
import dev.fermata.internal.execution.transition.ApprovalTrail;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.store.EvidenceStore;
import dev.fermata.internal.store.EvidenceStore.Entry;
import dev.fermata.internal.store.Pages;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's evidence. A generator is closed only on success, since closing would make a truncated export look
 * complete.
 */
public record EvidenceExporter(String tenant, QueryStore queries, TransitionStore transitions) implements Evidence {
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

    @Override
    public void exportExecution(UUID id, OutputStream out) throws IOException {
        ExecutionRow root = execution(requireNonNull(id, "id"));
        JsonGenerator json = JSON.createGenerator(out);
        json.writeStartObject();
        json.writeArrayFieldStart("items");
        writeTree(json, root);
        json.writeEndArray();
        json.writeEndObject();
        json.close();
    }

    @Override
    public void exportDecisions(Instant from, Instant until, Format format, OutputStream out) throws IOException {
        if (!Checks.instant("from", from).isBefore(Checks.instant("until", until))) {
            throw new InvalidInputException(text("evidence.emptyPeriod", from, until));
        }
        Function<PageRequest, Page<Entry>> period = page -> queries.evidence().decisions(tenant, from, until, page);
        if (requireNonNull(format, "format") == Format.CSV) {
            CsvWriter csv = new CsvWriter(out);
            csv.row(DecisionLine.NAMES);
            Function<Entry, Map<String, @Nullable Object>> fields = fields();
            for (Entry entry : new Pages<>(period)) {
                csv.row(fields.apply(entry).values());
            }
            csv.finish();
        } else {
            JsonGenerator json = JSON.createGenerator(out);
            json.writeStartObject();
            writeList(json, "items", period, fields()::apply);
            json.writeEndObject();
            json.close();
        }
    }

    private void writeTree(JsonGenerator json, ExecutionRow execution) throws IOException {
        EvidenceStore store = queries.evidence();
        UUID id = execution.id();
        json.writeStartObject();
        json.writeFieldName("execution");
        json.writeRawValue(JsonBinding.write(ExportSections.Header.of(new ExecutionView(execution))));
        writeList(
                json,
                "suspensions",
                page -> store.suspensions(id, page).map(SuspensionView::new),
                ExportSections.SuspensionEntry::of);
        writeList(json, "decisions", page -> store.decisions(id, page), fields()::apply);
        writeList(json, "history", page -> queries.history(id, page), ExportSections.EventEntry::of);
        json.writeEndObject();
        for (EvidenceStore.Child child : new Pages<EvidenceStore.Child>(page -> store.children(id, page))) {
            writeTree(json, execution(child.id()));
        }
    }

    private ExecutionRow execution(UUID id) {
        return queries.execution(tenant, id).orElseThrow(() -> new NotFoundException(text("notFound.execution", id)));
    }

    /**
     * Maps the decisions of one list. It caches the latest trail, since an execution's decisions are often adjacent.
     */
    private Function<Entry, Map<String, @Nullable Object>> fields() {
        Map<UUID, ApprovalTrail> latest = new HashMap<>();
        Predicate<SuspensionRow> isVoid = level -> {
            // Avoid the trail: it includes all children of other passes, which each item of a batch would read.
            if (!latest.containsKey(level.executionId()) && !transitions.mayBeVoid(level)) {
                return false;
            }
            latest.keySet().retainAll(Set.of(level.executionId()));
            ApprovalTrail trail = latest.computeIfAbsent(level.executionId(), queries::approvalTrail);
            return trail.find(level.id()).filter(trail::isVoid).isPresent();
        };
        return entry -> DecisionLine.of(
                        entry,
                        id -> queries.suspension(tenant, id)
                                .orElseThrow(() -> new NotFoundException(text("notFound.suspension", id))),
                        isVoid)
                .fields();
    }

    private static <T> void writeList(
            JsonGenerator json, String name, Function<PageRequest, Page<T>> list, Function<T, Object> view)
            throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : new Pages<>(list)) {
            json.writeRawValue(JsonBinding.write(view.apply(item)));
        }
        json.writeEndArray();
    }
}
