paths:
  /api/v1/suspensions/{id}/approve:
    post:
      operationId: approveSuspension
      summary: Approve a suspension
      description: For voters, their delegates and substitutes, and admins. Repeating one's own decision is recorded once.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/Approval'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/reject:
    post:
      operationId: rejectSuspension
      summary: Reject a suspension
      description: For voters, their delegates and substitutes, and admins. Repeating one's own decision is recorded once.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/Objection'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/return:
    post:
      operationId: returnSuspension
      summary: Return a request for correction
      description: For those who may reject it, if it is `returnable`. The comment is required, and the votes are void.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/Objection'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/resubmit:
    post:
      operationId: resubmitSuspension
      summary: Resubmit a returned request
      description: For its initiator, on the `successorId` of the returned suspension. It opens the next round.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/Correction'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/claim:
    post:
      operationId: claimSuspension
      summary: Keep others from approving for a while
      description: For those who may vote. Claiming again renews the claim. The deadline does not wait for it.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/Claim'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/release:
    post:
      operationId: releaseSuspension
      summary: End a claim
      description: For its holder, for the voter whom they act for, and for an admin who is not excluded.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/delegate:
    post:
      operationId: delegateSuspension
      summary: Let someone else cast the caller's vote
      description: For those who are asked. They may still cast it first. Naming oneself takes it back.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/Delegation'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/comment:
    post:
      operationId: commentOnSuspension
      summary: Add a comment to the history
      description: For anyone who may read the suspension, while it is pending.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/Remark'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/reassign:
    post:
      operationId: reassignSuspension
      summary: Ask other people instead
      description: For an admin who is not excluded, unless the approval forbids overrides.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/VoterChange'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/add-voters:
    post:
      operationId: addVoters
      summary: Ask more people as well
      description: For an admin who is not excluded, unless the approval forbids overrides.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/VoterChange'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/remove-voters:
    post:
      operationId: removeVoters
      summary: Stop asking some people, and void their votes
      description: For an admin who is not excluded, unless the approval forbids overrides.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/VoterChange'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/suspensions/{id}/reschedule:
    post:
      operationId: reschedule
      summary: Extend or shorten this level's deadline
      description: For an admin who is not excluded, unless the approval forbids overrides.
      tags: [Suspensions]
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody: {$ref: '#/components/requestBodies/Deadline'}
      responses:
        '200': {$ref: '#/components/responses/Suspension'}
        '403': {$ref: '#/components/responses/ActionRefused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/ActionLost'}
        default: {$ref: '#/components/responses/Problem'}

components:
  requestBodies:
    Approval:
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              comment: {$ref: '#/components/schemas/Comment'}
              answers: {$ref: '#/components/schemas/Answers'}
              edits: {$ref: '#/components/schemas/Edits'}
              payloadDigest: {$ref: '#/components/schemas/PayloadDigest'}
              override: {$ref: '#/components/schemas/Override'}
              onBehalfOf: {$ref: '#/components/schemas/OnBehalfOf'}
    Objection:
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              comment: {$ref: '#/components/schemas/Comment'}
              payloadDigest: {$ref: '#/components/schemas/PayloadDigest'}
              override: {$ref: '#/components/schemas/Override'}
              onBehalfOf: {$ref: '#/components/schemas/OnBehalfOf'}
    Correction:
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              payload: {description: The corrected payload. Without it the payload stays as it is.}
              comment: {$ref: '#/components/schemas/Comment'}
    Claim:
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              duration: {type: string, description: A duration of at most 7 days. The default is an hour.}
    Delegation:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [to]
            properties:
              to: {type: string, description: The delegate.}
              comment: {$ref: '#/components/schemas/Comment'}
    Remark:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [comment]
            properties:
              comment: {$ref: '#/components/schemas/Reason'}
    VoterChange:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [voters, reason]
            properties:
              voters: {$ref: '#/components/schemas/Assignees'}
              reason: {$ref: '#/components/schemas/Reason'}
    Deadline:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [reason]
            properties:
              expiresAt: {type: string, format: date-time, description: Give this or a timeout from now.}
              timeout: {$ref: '#/components/schemas/Span'}
              calendar: {$ref: '#/components/schemas/WorkingCalendar'}
              reason: {$ref: '#/components/schemas/Reason'}

  responses:
    ActionRefused:
      description: '`forbidden`: the caller may not do this. `excluded`: the approval excludes them, even as an admin.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    ActionLost:
      description: |
        The action was not recorded. `suspension` shows its current state.
        - `too-late`: the deadline has passed.
        - `already-closed`: another decision or a cancellation came first.
        - `stale-view`: the decision lacks the digest of the present payload.
        - `claimed`: someone else holds a claim, and `detail` names them.
        - `already-decided`: the vote has been cast, and cannot be changed.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}

  schemas:
    Answers:
      description: The answers to the approval's form, at most 64 KiB.
    Edits:
      description: An object of new values for editable fields, nested or with dotted keys, at most 64 KiB.
    Override:
      description: |
        For admins, to decide whatever the votes. Where more than one vote is needed, it takes this and a comment.
        Otherwise an admin who is not asked overrides without it.
      type: boolean
    OnBehalfOf:
      description: Whose vote to cast, for the delegate or substitute of several voters.
      type: string
    Reason:
      type: string
      minLength: 1
      maxLength: 10000
