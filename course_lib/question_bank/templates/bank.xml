{% macro html(text, question) %}<text>{{ text | cdata }}</text>
{%- for name, content in question.files.items() if files ~ name in text %}
<file name="{{ name }}" path="/" encoding="base64">{{ content | base64 }}</file>
{%- endfor %}
{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for path, questions in categories.items() %}
<question type="category">
  {# In a name, a real slash would start a subcategory. #}
  <category><text>$course$/top/{{ top }}/{{ path | map("replace", "/", "∕") | join("/") }}</text></category>
</question>
{% for question in questions %}
<question type="{{ 'multichoice' if question.choices else 'cloze' }}">
  <name><text>{{ question.name }}</text></name>
  <questiontext format="html">{{ html(question.text, question) }}</questiontext>
  <generalfeedback format="html">{{ html(question.general_feedback, question) }}</generalfeedback>
  {% if question.choices %}
  <single>true</single>
  <shuffleanswers>{{ question.is_shuffled | lower }}</shuffleanswers>
  <answernumbering>none</answernumbering>
  <showstandardinstruction>0</showstandardinstruction>
  {% endif %}
  {% for choice in question.choices %}
  <answer fraction="{{ 100 if choice.is_right else 0 }}" format="html">
    {{ html(choice.text, question) }}
    <feedback format="html">{{ html(choice.feedback, question) }}</feedback>
  </answer>
  {% endfor %}
</question>
{% endfor %}
{% endfor %}
</quiz>
