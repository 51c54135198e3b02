paths:
  /api/v1/workflows:
    get:
      operationId: listWorkflowVersions
      summary: List every version that an instance has ever registered, by workflow and then oldest first
      description: For admins. The versions are the same for every tenant, and the counts are this tenant's.
      tags: [Workflows]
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
                  items: {type: array, items: {$ref: '#/components/schemas/WorkflowVersion'}}
                  next: {$ref: '#/components/schemas/Next'}
        '403': {$ref: '#/components/responses/Forbidden'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/workflows/{name}/versions/{version}:
    get:
      operationId: getWorkflowVersion
      summary: Read how much a version is in use
      description: For admins. The server that answers need not hold the version.
      tags: [Workflows]
      parameters:
        - $ref: '#/components/parameters/workflowName'
        - $ref: '#/components/parameters/workflowVersion'
      responses:
        '200':
          description: The version as it is now.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WorkflowVersion'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

  /api/v1/workflows/{name}/versions/{version}/diagram:
    get:
      operationId: getWorkflowDiagram
      summary: Read a version's nodes and edges
      description: For admins. The server that answers need not hold the version.
      tags: [Workflows]
      parameters:
        - $ref: '#/components/parameters/workflowName'
        - $ref: '#/components/parameters/workflowVersion'
        - {name: format, in: query, schema: {type: string, enum: [json, mermaid], default: json}}
      responses:
        '200':
          description: The diagram, which never changes. The plain text is the source of a Mermaid flowchart.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Diagram'}
            text/plain:
              schema: {type: string}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

components:
  parameters:
    workflowName: {name: name, in: path, required: true, schema: {type: string}}
    workflowVersion: {name: version, in: path, required: true, schema: {type: integer, minimum: 1}}

  schemas:
    WorkflowVersion:
      type: object
      required: [workflow, version, liveExecutions, held, stranded]
      properties:
        workflow: {type: string}
        version: {type: integer}
        liveExecutions: {type: integer, format: int64, description: Those of this tenant that have not ended.}
        held: {type: boolean, description: Whether an instance that has workers holds it.}
        stranded: {type: boolean, description: Whether it has live executions and is not held.}
    Diagram:
      type: object
      required: [workflow, version, start, nodes, edges]
      properties:
        workflow: {type: string}
        version: {type: integer}
        start: {type: string, description: The first node.}
        nodes:
          description: In the order in which they were written.
          type: array
          items:
            type: object
            required: [name, kind, signal, childWorkflow, hasUndo, parallel]
            properties:
              name: {type: string}
              kind:
                type: string
                enum: [step, transactionalStep, condition, approval, signal, sleep, send, parallel, forEach, subWorkflow, batch]
              signal: {type: string, nullable: true, description: The signal that it waits for.}
              childWorkflow: {type: string, nullable: true, description: The workflow that it runs.}
              hasUndo: {type: boolean}
              parallel: {type: string, nullable: true, description: The innermost parallel node that it is in a branch of.}
        edges:
          description: Exactly one of `to`, `outcome`, `failure` and `joins` says where an edge leads.
          type: array
          items:
            type: object
            required: [from, label, to, outcome, failure, joins]
            properties:
              from: {type: string}
              label:
                description: '`next`, `yes`, `no`, `approved`, `rejected`, `returned`, `timedOut`, `failed`, or `branch` and its name.'
                type: string
              to: {type: string, nullable: true, description: The node that it leads to.}
              outcome: {type: string, nullable: true, description: What it completes the execution with.}
              failure:
                description: What it fails the execution with, or the branch that it is in.
                type: object
                nullable: true
                required: [code, message]
                properties:
                  code: {type: string}
                  message: {type: string}
              joins: {type: string, nullable: true, description: The parallel node whose branch it ends.}
