package dev.fermata.sqs;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.fermata.error.FermataException;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.QueueSetupException;
import dev.fermata.queue.adapter.QueueUnavailableException;
import java.util.Set;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Sorts the SDK's exceptions by what can be done about them. Only codes are quoted: AWS's text can hold a token. */
final class SqsErrors {
    private static final Set<String> MISSING = Set.of("QueueDoesNotExist", "AWS.SimpleQueueService.NonExistentQueue");
    private static final Set<String> BUSY = Set.of("OverLimit", "KmsThrottled", "KMS.ThrottlingException");
    private static final Set<String> BAD_MESSAGE = Set.of("InvalidMessageContents", "InvalidParameterValue");

    private SqsErrors() {}

    static FermataException translateSend(SqsQueue queue, RuntimeException error) {
        if (error instanceof AwsServiceException answer
                && (BAD_MESSAGE.contains(code(answer)) || answer.statusCode() == 413)) {
            return new MessageRefusedException(queue + " refused the message (" + summary(answer)
                    + "). It may be over the queue's own MaximumMessageSize.");
        }
        return translate(queue, error);
    }

    static FermataException translate(SqsQueue queue, RuntimeException error) {
        if (Throwables.getRootCause(error) instanceof QueueSetupException noCredentials) {
            return noCredentials;
        }
        String summary = " (" + summary(error) + ").";
        if (!(error instanceof AwsServiceException answer) || mayPass(answer)) {
            return new QueueUnavailableException(queue + " is unavailable" + summary);
        }
        if (MISSING.contains(code(answer))) {
            return new QueueSetupException(
                    queue + " does not exist" + summary + " Create it, or correct its URL and region.");
        }
        if (answer.statusCode() == 401 || answer.statusCode() == 403) {
            return new QueueSetupException(
                    queue + " refused the credentials" + summary + " Check them and their permissions.");
        }
        return new QueueSetupException(queue + " refused the request" + summary
                + " Check the URL, the region, the credentials and any KMS key.");
    }

    static String summary(RuntimeException error) {
        return error instanceof AwsServiceException answer
                ? (answer.statusCode() + " " + code(answer)).strip()
                : Throwables.getRootCause(error).getClass().getSimpleName();
    }

    private static boolean mayPass(AwsServiceException answer) {
        return answer.isThrottlingException()
                || BUSY.contains(code(answer))
                || answer.statusCode() == 408
                || answer.statusCode() >= 500;
    }

    private static String code(AwsServiceException answer) {
        return answer.awsErrorDetails() == null
                ? ""
                : requireNonNullElse(answer.awsErrorDetails().errorCode(), "");
    }
}
