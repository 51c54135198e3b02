paths:
  /api/v1/mail:
    get:
      operationId: listUndeliveredMail
      summary: List the mail that has failed or was dropped, newest first
      description: For admins.
      tags: [Mail]
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items:
                    type: array
                    items: {$ref: '#/components/schemas/UndeliveredMail'}
                  next: {$ref: '#/components/schemas/Next'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/mail/resend:
    post:
      operationId: resendMail
      summary: Send dropped mail again
      description: >-
        For admins. It goes to the address that the directory has then, unless it asks someone who can no longer act.
        Without a filter it takes all of the tenant's dropped mail, up to 10,000 in one call.
      tags: [Mail]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                recipient: {type: string, description: Only the mail to this user.}
                suspensionId: {type: string, format: uuid, description: Only the mail about this suspension.}
      responses:
        '200':
          description: The mail is queued.
          content:
            application/json:
              schema:
                type: object
                required: [count]
                properties:
                  count: {type: integer}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

components:
  schemas:
    UndeliveredMail:
      type: object
      required: [recipient, suspensionId, status, error, createdAt]
      properties:
        recipient: {type: string, description: A user's id.}
        suspensionId: {type: string, format: uuid}
        status: {type: string, enum: [retrying, dropped], description: A dropped mail is kept for three days.}
        error: {type: string}
        createdAt: {type: string, format: date-time, description: When it was written or last resent.}
