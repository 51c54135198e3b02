package dev.fermata.sqs;

/** What an AWS service wraps around the messages that it puts on a queue. Later releases may add kinds. */
public enum Envelope {
    /** A topic's notification, without raw delivery. The payload is its {@code Message}. */
    SNS,

    /** An EventBridge event. The payload is its {@code detail}. */
    EVENT_BRIDGE,

    /** A bucket's event notification. Each of its {@code Records} is a payload, and a test event has none. */
    S3,

    /**
     * What an extended client sends in place of a large body. The payload is {@code {"s3BucketName", "s3Key"}}, for
     * code that fetches the object itself. A message that is not a pointer passes unchanged. Without this envelope, a
     * pointer is parked.
     */
    S3_POINTER
}
