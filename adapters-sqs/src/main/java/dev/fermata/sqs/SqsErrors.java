package dev.fermata.sqs;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.fermata.error.FermataException;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.QueueSetupException;
import dev.fermata.queue.adapter.QueueUnavailableException;
import java.util.Set;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/**
 * Classifies the SDK's exceptions by what can be done about them. Only codes are quoted: AWS's text can hold a token.
 */
final class SqsErrors {
    private static final Set<String> MISSING = Set.of("QueueDoesNotExist", "AWS.SimpleQueueService.NonExistentQueue");
    private static final Set<String> BUSY = Set.of("OverLimit", "KmsThrottled", "KMS.ThrottlingException");
    private static final Set<String> BAD_MESSAGE = Set.of("InvalidMessageContents", "InvalidParameterValue");

    private SqsErrors() {}

    static FermataException translateSend(SqsQueue queue, RuntimeException error) {
        if (error instanceof AwsServiceException response
                && (BAD_MESSAGE.contains(code(response)) || response.statusCode() == 413)) {
            return new MessageRefusedException(queue + " refused the message (" + summary(response)
                    + "). It may be over the queue's own MaximumMessageSize.");
        }
        return translate(queue, error);
    }

    static FermataException translate(SqsQueue queue, RuntimeException error) {
        if (Throwables.getRootCause(error) instanceof QueueSetupException noCredentials) {
            return noCredentials;
        }
        String summary = " (" + summary(error) + ").";
        if (!(error instanceof AwsServiceException response) || isTemporary(response)) {
            return new QueueUnavailableException(queue + " is unavailable" + summary);
        }
        if (MISSING.contains(code(response))) {
            return new QueueSetupException(
                    queue + " does not exist" + summary + " Create it, or correct its URL and region.");
        }
        if (response.statusCode() == 401 || response.statusCode() == 403) {
            return new QueueSetupException(
                    queue + " refused the credentials" + summary + " Check them and their permissions.");
        }
        return new QueueSetupException(queue + " refused the request" + summary
                + " Check the URL, the region, the credentials and any KMS key.");
    }

    static String summary(RuntimeException error) {
        return error instanceof AwsServiceException response
                ? (response.statusCode() + " " + code(response)).strip()
                : Throwables.getRootCause(error).getClass().getSimpleName();
    }

    private static boolean isTemporary(AwsServiceException response) {
        return response.isThrottlingException()
                || BUSY.contains(code(response))
                || response.statusCode() == 408
                || response.statusCode() >= 500;
    }

    private static String code(AwsServiceException response) {
        return response.awsErrorDetails() == null
                ? ""
                : requireNonNullElse(response.awsErrorDetails().errorCode(), "");
    }
}
