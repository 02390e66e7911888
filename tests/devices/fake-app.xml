<?xml version="1.0" encoding="UTF-8"?>
<app width="390" height="844">
  <MockTitle>Notes</MockTitle>
  <MockInputField id="name" label="Your name" left="16" top="100" width="358" height="44" />
  <MockButton id="save" left="16" top="160" width="358" height="44">Save changes</MockButton>
  <MockButton enabled="false" left="16" top="220" width="358" height="44">Share</MockButton>
  <MockList>
    <MockListItem left="16" top="300" width="358" height="44">
      <MockText left="16" top="300" width="200" height="44">우유</MockText>
      <MockButton left="280" top="300" width="94" height="44">삭제</MockButton>
    </MockListItem>
    <MockListItem left="16" top="344" width="358" height="44">
      <MockText left="16" top="344" width="200" height="44">식빵</MockText>
      <MockButton left="280" top="344" width="94" height="44">삭제</MockButton>
    </MockListItem>
  </MockList>
  <MockText visible="false">Error</MockText>
</app>
