package dev.fermata.server.internal.web.display;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.Localizable;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.SubstitutionStatus;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.queue.MessageStatus;
import dev.fermata.schedule.RunStatus;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Verdict;

/** A status with its label, for a badge, a tab or an option of a filter. */
public record StatusLabel(Enum<?> status, Localizable label) {
    public static StatusLabel of(ExecutionStatus status) {
        return new StatusLabel(status, text("label.executionStatus." + EnumNames.of(status)));
    }

    public static StatusLabel of(SuspensionStatus status) {
        return new StatusLabel(status, text("label.suspensionStatus." + EnumNames.of(status)));
    }

    public static StatusLabel of(MessageStatus status) {
        return new StatusLabel(status, text("label.messageStatus." + EnumNames.of(status)));
    }

    public static StatusLabel of(SubstitutionStatus status) {
        return new StatusLabel(status, text("label.substitutionStatus." + EnumNames.of(status)));
    }

    public static StatusLabel of(RunStatus status) {
        return new StatusLabel(status, text("label.runStatus." + EnumNames.of(status)));
    }

    public static StatusLabel of(Verdict verdict) {
        return new StatusLabel(verdict, text("label.verdict." + EnumNames.of(verdict)));
    }

    /** The status as the value of a query parameter. */
    public String value() {
        return EnumNames.of(status);
    }
}
