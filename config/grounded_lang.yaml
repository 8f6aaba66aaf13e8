/**/learner:
  ros__parameters:
    language: en
