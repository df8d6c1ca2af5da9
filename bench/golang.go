package main

func compareWithGo() {}
