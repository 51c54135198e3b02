<?xml version="1.0" encoding="UTF-8"?>
<!-- No job is exclusive: nothing runs in parallel within a process, so the lock would only cost statements. -->
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:flowable="http://flowable.org/bpmn"
             targetNamespace="urn:fermata:benchmarks">
  <process id="roundTrip">
    <startEvent id="start"/>
    <sequenceFlow sourceRef="start" targetRef="before"/>
    <serviceTask id="before" flowable:delegateExpression="${before}" flowable:async="true" flowable:exclusive="false"/>
    <sequenceFlow sourceRef="before" targetRef="review"/>
    <userTask id="review" flowable:assignee="approver"/>
    <boundaryEvent id="timeout" attachedToRef="review">
      <timerEventDefinition>
        <timeDuration>PT1H</timeDuration>
      </timerEventDefinition>
    </boundaryEvent>
    <sequenceFlow sourceRef="review" targetRef="after"/>
    <sequenceFlow sourceRef="timeout" targetRef="after"/>
    <serviceTask id="after" flowable:delegateExpression="${after}" flowable:async="true" flowable:exclusive="false"/>
    <sequenceFlow sourceRef="after" targetRef="end"/>
    <endEvent id="end"/>
  </process>

  <process id="timed">
    <startEvent id="timedStart"/>
    <sequenceFlow sourceRef="timedStart" targetRef="timedReview"/>
    <userTask id="timedReview" flowable:assignee="approver"/>
    <boundaryEvent id="deadline" attachedToRef="timedReview">
      <timerEventDefinition>
        <timeDate>${deadline}</timeDate>
      </timerEventDefinition>
    </boundaryEvent>
    <sequenceFlow sourceRef="timedReview" targetRef="timedAfter"/>
    <sequenceFlow sourceRef="deadline" targetRef="timedAfter"/>
    <serviceTask id="timedAfter" flowable:delegateExpression="${after}" flowable:async="true" flowable:exclusive="false"/>
    <sequenceFlow sourceRef="timedAfter" targetRef="timedEnd"/>
    <endEvent id="timedEnd"/>
  </process>
</definitions>
